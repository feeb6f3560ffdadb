# What each role may do. In a space, an owner or admin of the tenant keeps that role; anyone else has the
# role that the space gives them, or their tenant role in the space that everyone shares.
viewer: [read]
member: [read, write]
admin: [read, write, configure, manage_members]
owner: [read, write, configure, manage_members, manage_owners]
