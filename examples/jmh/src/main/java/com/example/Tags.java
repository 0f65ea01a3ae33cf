package com.example;

public final class Tags {
    private static final String TAG = "[a-z][a-z0-9-]{0,30}(?:/[a-z][a-z0-9-]{0,30}){0,3}(?::(?:latest|stable|v\\d+))?";

    public static boolean isValid(String tag) {
        return tag.matches(TAG);
    }

    public static String normalise(String tag) {
        return tag.strip().replace('_', '-');
    }
}
