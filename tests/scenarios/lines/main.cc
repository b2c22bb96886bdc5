// SPDX-License-Identifier: GPL-2.0-only
#include <algorithm>
#include "index.h"

int main()
{
	std::vector<std::string> words;
	std::string line = "abcd efg1 hi2";
	Index index;

	for (unsigned number = 0; number < 150000; number++) {
		std::next_permutation(line.begin(), line.end());
		enter(index, line, number % 100);
	}
	for (const auto &entry : index)
		words.push_back(entry.first);
	std::stable_sort(words.begin(), words.end(), [&](const auto &a, const auto &b) {
		return index[a].size() > index[b].size();
	});
	return words.empty();
}
