fn main() {
    ustr::pyformat!(b"%(a)d" % std::collections::BTreeMap::from([("a", 1)]));
}
