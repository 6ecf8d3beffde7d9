fn main() {
    ustr::pyformat!("first {} " "second {!z}", 1, 2);
}
