fn main() {
    ustr::pyformat!("{}", name = "Ada");
}
