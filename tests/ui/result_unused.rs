#![deny(unused_must_use)]

fn main() {
    ustr::pyformat!("{}", 1);
}
