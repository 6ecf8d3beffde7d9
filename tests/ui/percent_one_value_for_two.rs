fn main() {
    let n = 1;
    ustr::pyformat!("%s %s" % n);
}
