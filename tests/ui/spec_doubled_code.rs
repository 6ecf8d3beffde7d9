fn main() {
    ustr::pyformat!("{} scored {:.2ff}", "Ada", 1.5);
}
