fn main() {
    ustr::pyformat!(b"%(a)d" % {"a": 1});
}
