//! The real `nimd` program, over real sockets on loopback.

mod check;
mod classic;
mod commands;
mod docs;
mod export;
mod faults;
#[cfg(unix)]
mod grade;
#[cfg(unix)]
mod grade_python;
mod harness;
mod limits;
mod load;
mod logs;
mod prune;
#[cfg(unix)]
mod real_clients;
mod records;
mod room;
mod settings;
#[cfg(unix)]
mod shutdown;
mod teacher;
mod web;
mod websocket;
mod wire;
