#[derive(ustr::PyFormat)]
union Bits {
    x: u8,
}

fn main() {
    let _ = Bits { x: 1 };
}
