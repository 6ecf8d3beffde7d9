fn main() {
    ustr::pyformat!(b"\xff %\xe9" % 1);
}
