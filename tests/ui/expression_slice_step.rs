fn main() {
    let xs = [1, 2];
    ustr::pyformat!("{xs[::-1]}");
}
