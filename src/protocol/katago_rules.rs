//! KataGo's rules object.
