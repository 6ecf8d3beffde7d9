fn main() {
    let (a, b) = (7, &2);
    ustr::pyformat!("{a ** b}");
}
