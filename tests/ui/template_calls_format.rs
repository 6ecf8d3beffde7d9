fn main() {
    ustr::pyformat!("{}".format(1));
}
