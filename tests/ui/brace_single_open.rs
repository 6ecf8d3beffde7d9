fn main() {
    ustr::pyformat!("{} of {", 1);
}
