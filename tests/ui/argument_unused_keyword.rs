fn main() {
    ustr::pyformat!("{name}", name = "Ada", score = 2);
}
