fn main() {
    let ok = true;
    ustr::pyformat!("{1 if ok else 2}");
}
