fn main() {
    ustr::pyformat!("{}" % 3);
}
