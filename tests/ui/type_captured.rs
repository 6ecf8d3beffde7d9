fn main() {
    let (count, ratio) = (3, 0.5);
    ustr::pyformat!("{count:d} of {ratio:d}");
}
