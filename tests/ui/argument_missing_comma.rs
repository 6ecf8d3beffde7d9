fn main() {
    let (a, b) = (1, 2);
    ustr::pyformat!("{} {}", a b);
}
