struct Secret;
#[derive(ustr::PyFormat)]
struct Vault {
    pub inner: Secret,
}

fn main() {
    let _ = Vault { inner: Secret };
}
