"""The city between fights: travel, accidents, and a campaign's own data."""
