// Reorder these, or add to them, and the program follows.
#define ADD_RS "RootConstants(num32BitConstants = 4, b0), " \
               "DescriptorTable(SRV(t0), UAV(u0))"
