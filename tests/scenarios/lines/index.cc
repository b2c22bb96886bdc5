// SPDX-License-Identifier: GPL-2.0-only
#include <regex>
#include "index.h"

std::vector<std::string> split(const std::string &line)
{
	static const std::regex word("[[:alpha:]]+[0-9]?");

	return { std::sregex_token_iterator(line.begin(), line.end(), word), {} };
}

void enter(Index &index, const std::string &line, unsigned number)
{
	for (const auto &word : split(line))
		index[word].insert(number);
}
