"""The engine behind Hub, UCI and DXP. Use it through the commands of those names."""
