fn main() {
    ustr::pyformat!(b"%d" % (1, 2));
}
