// SPDX-License-Identifier: GPL-2.0-only
use std::collections::{BTreeMap, BTreeSet};

fn main() {
    let mut index = BTreeMap::<String, BTreeSet<usize>>::new();
    for (number, line) in std::io::stdin().lines().flatten().enumerate() {
        for word in line.split_whitespace() {
            index.entry(word.to_lowercase()).or_default().insert(number);
        }
    }
    println!("{:?}", index);
}
