fn main() {
    ustr::pyformat!("{!x}", 255);
}
