fn main() {
    ustr::pyformat!("total} {}", 1);
}
