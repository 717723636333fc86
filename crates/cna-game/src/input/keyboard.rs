use super::{Button, ButtonStates};

/// The keyboard, as one update sees it.
pub type KeyboardState = ButtonStates<Key>;

macro_rules! keys {
    ($($name:ident = $number:literal, $code:literal $(| $alias:literal)?;)*) => {
        /// A key, with XNA's name and number.
        ///
        /// It is named for its place on a US keyboard, so W, A, S and D lie together under every
        /// layout. [`Input::text`](crate::Input::text) has what the keys type.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        #[repr(u8)]
        pub enum Key {
            $(#[doc = concat!("The key that browsers call `", $code, "`.")] $name = $number,)*
        }

        impl Key {
            /// The key with this W3C `code`, such as `"KeyA"` or `"ArrowLeft"`.
            pub fn from_code(code: &str) -> Option<Self> {
                match code {
                    $($code $(| $alias)? => Some(Self::$name),)*
                    _ => None,
                }
            }
        }

        impl Button for Key {
            const ALL: &[Self] = &[$(Self::$name),*];
        }
    };
}

keys! {
    Back = 8, "Backspace";
    Tab = 9, "Tab";
    Enter = 13, "Enter" | "NumpadEnter";
    Pause = 19, "Pause";
    CapsLock = 20, "CapsLock";
    Escape = 27, "Escape";
    Space = 32, "Space";
    PageUp = 33, "PageUp";
    PageDown = 34, "PageDown";
    End = 35, "End";
    Home = 36, "Home";
    Left = 37, "ArrowLeft";
    Up = 38, "ArrowUp";
    Right = 39, "ArrowRight";
    Down = 40, "ArrowDown";
    PrintScreen = 44, "PrintScreen";
    Insert = 45, "Insert";
    Delete = 46, "Delete";
    D0 = 48, "Digit0";
    D1 = 49, "Digit1";
    D2 = 50, "Digit2";
    D3 = 51, "Digit3";
    D4 = 52, "Digit4";
    D5 = 53, "Digit5";
    D6 = 54, "Digit6";
    D7 = 55, "Digit7";
    D8 = 56, "Digit8";
    D9 = 57, "Digit9";
    A = 65, "KeyA";
    B = 66, "KeyB";
    C = 67, "KeyC";
    D = 68, "KeyD";
    E = 69, "KeyE";
    F = 70, "KeyF";
    G = 71, "KeyG";
    H = 72, "KeyH";
    I = 73, "KeyI";
    J = 74, "KeyJ";
    K = 75, "KeyK";
    L = 76, "KeyL";
    M = 77, "KeyM";
    N = 78, "KeyN";
    O = 79, "KeyO";
    P = 80, "KeyP";
    Q = 81, "KeyQ";
    R = 82, "KeyR";
    S = 83, "KeyS";
    T = 84, "KeyT";
    U = 85, "KeyU";
    V = 86, "KeyV";
    W = 87, "KeyW";
    X = 88, "KeyX";
    Y = 89, "KeyY";
    Z = 90, "KeyZ";
    LeftWindows = 91, "MetaLeft" | "SuperLeft";
    RightWindows = 92, "MetaRight" | "SuperRight";
    Apps = 93, "ContextMenu";
    NumPad0 = 96, "Numpad0";
    NumPad1 = 97, "Numpad1";
    NumPad2 = 98, "Numpad2";
    NumPad3 = 99, "Numpad3";
    NumPad4 = 100, "Numpad4";
    NumPad5 = 101, "Numpad5";
    NumPad6 = 102, "Numpad6";
    NumPad7 = 103, "Numpad7";
    NumPad8 = 104, "Numpad8";
    NumPad9 = 105, "Numpad9";
    Multiply = 106, "NumpadMultiply";
    Add = 107, "NumpadAdd";
    Subtract = 109, "NumpadSubtract";
    Decimal = 110, "NumpadDecimal";
    Divide = 111, "NumpadDivide";
    F1 = 112, "F1";
    F2 = 113, "F2";
    F3 = 114, "F3";
    F4 = 115, "F4";
    F5 = 116, "F5";
    F6 = 117, "F6";
    F7 = 118, "F7";
    F8 = 119, "F8";
    F9 = 120, "F9";
    F10 = 121, "F10";
    F11 = 122, "F11";
    F12 = 123, "F12";
    F13 = 124, "F13";
    F14 = 125, "F14";
    F15 = 126, "F15";
    F16 = 127, "F16";
    F17 = 128, "F17";
    F18 = 129, "F18";
    F19 = 130, "F19";
    F20 = 131, "F20";
    F21 = 132, "F21";
    F22 = 133, "F22";
    F23 = 134, "F23";
    F24 = 135, "F24";
    NumLock = 144, "NumLock";
    Scroll = 145, "ScrollLock";
    LeftShift = 160, "ShiftLeft";
    RightShift = 161, "ShiftRight";
    LeftControl = 162, "ControlLeft";
    RightControl = 163, "ControlRight";
    LeftAlt = 164, "AltLeft";
    RightAlt = 165, "AltRight";
    OemSemicolon = 186, "Semicolon";
    OemPlus = 187, "Equal";
    OemComma = 188, "Comma";
    OemMinus = 189, "Minus";
    OemPeriod = 190, "Period";
    OemQuestion = 191, "Slash";
    OemTilde = 192, "Backquote";
    OemOpenBrackets = 219, "BracketLeft";
    OemPipe = 220, "Backslash";
    OemCloseBrackets = 221, "BracketRight";
    OemQuotes = 222, "Quote";
    OemBackslash = 226, "IntlBackslash";
}
