fn main() {
    ustr::pyformat!("<> and <:.1f>", 1);
}
