//! Files of weights.

use std::path::Path;

use super::Failure;
use crate::solver::model::net::Net;

pub fn read(path: &Path) -> Result<Net, Failure> {
    let bytes = std::fs::read(path).map_err(|error| format!("{}: {error}", path.display()))?;
    let bytes = bytes[..]
        .try_into()
        .map_err(|_| format!("{} has the wrong size for this net", path.display()))?;
    Ok(Net::from_bytes(bytes))
}

pub fn write(path: &Path, net: &Net) -> Result<(), Failure> {
    let bytes: Vec<u8> =
        net.rows.iter().flat_map(|row| row.to_array()).flat_map(f32::to_le_bytes).collect();
    Ok(std::fs::write(path, bytes).map_err(|error| format!("{}: {error}", path.display()))?)
}
