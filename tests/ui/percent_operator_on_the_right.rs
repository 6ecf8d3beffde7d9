fn main() {
    let n = 1;
    ustr::pyformat!("%d" % n + 1);
}
