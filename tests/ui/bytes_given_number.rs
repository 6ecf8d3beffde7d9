fn main() {
    ustr::pyformat!(b"%b" % 5);
}
