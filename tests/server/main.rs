//! The real `nimd` program, over real sockets on loopback.

mod activities;
mod address;
mod assignment;
mod chaos;
mod check;
mod classic;
mod commands;
#[cfg(unix)]
mod damage;
mod dead_connections;
mod docs;
mod downloads;
mod embedded;
mod export;
mod faults;
mod floods;
#[cfg(unix)]
mod grade;
#[cfg(unix)]
mod grade_cases;
#[cfg(target_os = "linux")]
mod grade_confined;
#[cfg(unix)]
mod grade_downloads;
#[cfg(unix)]
mod grade_from_file;
#[cfg(unix)]
mod grade_languages;
#[cfg(unix)]
mod grade_python;
mod grade_server;
mod harness;
mod library;
mod limits;
mod load;
mod logs;
#[cfg(target_os = "linux")]
mod proxy;
mod prune;
#[cfg(unix)]
mod real_clients;
mod records;
#[cfg(unix)]
mod restart;
#[cfg(unix)]
mod restart_under_load;
mod room;
mod roster;
#[cfg(unix)]
mod saving;
mod service;
mod settings;
#[cfg(unix)]
mod shutdown;
mod stones;
mod teach;
#[cfg(unix)]
mod teach_terminal;
mod teacher;
mod web;
mod websocket;
mod wire;
