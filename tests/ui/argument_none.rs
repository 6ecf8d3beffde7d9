fn main() {
    ustr::pyformat!("{}");
}
