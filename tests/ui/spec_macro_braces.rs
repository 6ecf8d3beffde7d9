fn main() {
    ustr::spec!("{:.2f}");
}
