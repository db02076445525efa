//! Random choices among pieces of code. Each notes what it chose, for the report of a failure.

/// Evaluates one of the expressions.
macro_rules! one_of {
    ($dice:expr, $($case:expr),+ $(,)?) => {{
        let (chosen, mut places) = ($dice.choose(&[$(stringify!($case)),+]), 0..);
        $(if places.next() == Some(chosen) { $case } else)+ { unreachable!() }
    }};
}

/// Calls each of a builder's methods, or leaves it out. With `?` they are methods that can fail.
macro_rules! with_some {
    ($dice:expr, $builder:expr, $($method:ident($($argument:expr),*)?),+ $(,)?) => {{
        let mut builder = $builder;
        $(if $dice.opts_for(stringify!($method)) { builder = builder.$method($($argument),*)? })+
        builder
    }};
    ($dice:expr, $builder:expr, $($method:ident($($argument:expr),*)),+ $(,)?) => {{
        let mut builder = $builder;
        $(if $dice.opts_for(stringify!($method)) { builder = builder.$method($($argument),*) })+
        builder
    }};
}

/// Calls each of a view's methods, and has the dice [see](crate::dice::Dice::see) what it gives.
macro_rules! read {
    ($dice:expr, $view:expr, $($method:ident $(($($argument:expr),*))?),+ $(,)?) => {{
        let view = &$view;
        $($dice.see(stringify!($method), view.$method($($($argument),*)?));)+
    }};
}
