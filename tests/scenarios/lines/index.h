/* SPDX-License-Identifier: GPL-2.0-only */
// A concordance, as C++ that is inlined deeply and across two units.
#include <map>
#include <set>
#include <string>
#include <vector>

using Index = std::map<std::string, std::set<unsigned>>;

std::vector<std::string> split(const std::string &line);
void enter(Index &index, const std::string &line, unsigned int number);
