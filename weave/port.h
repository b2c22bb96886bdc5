/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Patches for a source that is no base. The request has these lines, with a tab between fields:
 *
 *   source FOLDER COPY CHECKER   see source.h
 *   base BASE OLDER FETCHER      one or two, the better first; OLDER is the base made from it
 *   patch NAME [absent|needed]   each in the series' order; what tests have shown of its fault
 *   group ID NAME...             patches that are taken together, or not at all
 *
 * It reads BASE.plan and resolved/NAME/{base,files,before,after} in the current folder, and writes
 * ported/NAME.patch and, for a patch that holds up a group, conflicts/NAME/{base,patch,before,after}.
 * It prints these lines, the first three kinds in the series' order:
 *
 *   taken NAME FROM [FILE...]    the files are those that merged only closely
 *   had NAME                     the source has it
 *   lacked NAME WHY              the source lacks what it mends
 *   refused ID NAME WHY
 *   kept ID NAME...              all that the group needs
 */
#ifndef WEAVE_PORT_H
#define WEAVE_PORT_H

int port(const char *patches, const char *request);

#endif
