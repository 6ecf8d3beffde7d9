fn main() {
    ustr::pyformat!("{0{1}}", 1, 2);
}
