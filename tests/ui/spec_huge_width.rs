fn main() {
    ustr::pyformat!("{:99999999999999999999}", 1);
}
