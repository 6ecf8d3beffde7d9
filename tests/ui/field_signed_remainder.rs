fn main() {
    let a = -7;
    ustr::pyformat!("{a % 2}");
}
