fn main() {
    ustr::pyformat!("{:>{}d}", 1.5, 8);
}
