fn main() {
    ustr::pyformat!("{:z}", 0);
}
