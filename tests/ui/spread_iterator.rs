fn main() {
    let xs = [1, 2];
    let _ = ustr::pyformat!("{} {}", ..xs.iter());
}
