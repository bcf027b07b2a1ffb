mod claims;
mod file;
