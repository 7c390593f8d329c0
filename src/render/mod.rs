//! A frame in; pixels, PNG or GIF out.
