fn main() {
    ustr::pyformat!("{} scored {:.1f}%", "Ada");
}
