fn main() {
    ustr::pyformat!("<> scored <:.1f%", "Ada", 1.5);
}
