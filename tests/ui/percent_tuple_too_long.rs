fn main() {
    let pair = (1, 2);
    ustr::pyformat!("%s" % pair);
}
