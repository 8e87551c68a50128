"""The Dear ImGui context, the theme, and widgets that know nothing of the session."""
