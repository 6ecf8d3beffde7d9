fn main() {
    ustr::pyformat!(b"%c" % 'a');
}
