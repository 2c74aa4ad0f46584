//! The real `nimd` program, over real sockets on loopback.

mod activities;
mod address;
mod chaos;
mod check;
mod classic;
mod commands;
mod docs;
mod downloads;
mod embedded;
mod export;
mod faults;
#[cfg(unix)]
mod grade;
#[cfg(unix)]
mod grade_python;
mod harness;
#[cfg(unix)]
mod lasting;
#[cfg(unix)]
mod lasting_under_load;
mod limits;
mod load;
mod logs;
mod loops;
#[cfg(target_os = "linux")]
mod proxy;
mod prune;
#[cfg(unix)]
mod real_clients;
mod records;
mod room;
mod roster;
mod service;
mod settings;
#[cfg(unix)]
mod shutdown;
mod silence;
mod teacher;
mod web;
mod websocket;
mod wire;
