// SPDX-License-Identifier: GPL-2.0-only

package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"
)

func main() {
	index := map[string][]int{}
	for number, lines := 0, bufio.NewScanner(os.Stdin); lines.Scan(); number++ {
		for _, word := range strings.Fields(lines.Text()) {
			index[word] = append(index[word], number)
		}
	}
	fmt.Println(index)
}
