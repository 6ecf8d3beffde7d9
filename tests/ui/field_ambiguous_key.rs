fn main() {
    let (xs, i) = ([1, 2], 0);
    ustr::pyformat!("{xs[i]} {}", 1);
}
