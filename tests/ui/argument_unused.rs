fn main() {
    let (name, score) = ("Ada", 1.5);
    ustr::pyformat!("{} scored", name, score * 2.0);
}
